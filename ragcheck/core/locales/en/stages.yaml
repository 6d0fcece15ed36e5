stage: {retrieval: Search, knowledge: Outdated document, generation: Model}
stages:
  title: Search, document or model
  help: Each failure is traced to the sources that the bot retrieved for it.
  retrieval: No source holds the fact.
  knowledge: A source states the wrong fact.
  generation: The sources are not at fault.
  untraced: ["{n} more failure could not be traced to a source's text.", "{n} more failures could not be traced to a source's text."]
  count: "{stage} {n}"
  counts: "Failures by stage: {counts}."
  column: Stage
  source: Source {n}
  fact: In no source
stage_finding:
  retrieval: No source that the bot retrieved holds the fact.
  knowledge: A source that the bot retrieved states the wrong fact.
  generation: The bot had a source that states the right fact.
  made_up: The bot had the right source, and added what no source says.
  conduct: The fault lies in how the bot replied, and not in its sources.
advice_retrieval:
  any: Add this to the bot's documents. If it is there, search missed it, so add the customer's wording to its title or retrieve more passages.
advice_knowledge:
  any: Correct or remove the quoted document. If it is the one that is current, correct the FAQ.
  forbidden_claim: Remove the claim from the quoted document, and rule it out in the bot's instructions.
  unsupported_claim: If the claim is false, remove it from the quoted document. If it is true, add it to the FAQ, or name that document with knowledge=.
advice_generation:
  any: Tell the bot to keep to the figures and conditions of its sources, or try a stronger model. The document needs no change.
  not_in_knowledge: The answer was among its sources. Loosen the rule or the score limit that makes the bot decline.
  handoff: The answer was among its sources. Narrow the rule that hands such chats over.
  answered_other_entry: The bot answered from the wrong source. Rank the right one first, pass it fewer passages, or try a stronger model.
  missing_keyword: Tell the bot to give every fact of its source that the question needs. If the reply has them in other words, add those as variants in the question file.
  condition_unmet: Tell the bot to give every case and exception that its source names.
  forbidden_claim: Rule the claim out in the bot's instructions. None of its sources makes it.
  unsupported_claim: Tell the bot to say only what its sources say. If the claim is true, add it to the FAQ, or name a file that holds it with knowledge=.
