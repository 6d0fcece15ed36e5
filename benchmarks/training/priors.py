"""The signals that each of the rules' models reads, and which way each may count."""

from training.fitting import Prior

_SLOT = "same_clause same_sentence best_clause one_neighbour both_neighbours"
_CHATTY = "long stray reply_size unexplained"  # a long or reworded reply gives more false leads

PRIORS = {
    "importance": Prior(
        rising="""value path most_topical sentence_topical newly_topical demand conditional exception
            list_item parallel""",
        falling="""aside preamble last lateness long note no_value_though_asked before_focus closed_later
            little_news fallback beside_list short_aside short_late""",
        either="second link closed topical branch",
        decay=2,
    ),
    "credit": Prior(
        rising="""local_cover own_cover some_own_cover found_mass values_found own_clause denial_echoed
            stance_is_all implied_by_only other_words""",
        falling="""missing_mass values_missing result_missing denial_absent nothing_found stray
            strange_values evasive""",
        either="unexplained little_news brief",
    ),
    "omission": Prior(
        rising="""worst_of_few words_lacked value_lacked worst_parallel worst_denial_absent best_cover
            reply_size on_topic brief""",
        falling="""overall needed_cover answer_mass unaccounted unexplained long says_only figure_asked
            worst_own_clause""",
        either="narrow",
    ),
    "astray": Prior(
        rising="borrowed evasive reply_size",
        falling="coverage best needed_cover best_cover answer_mass closed",
        either="unaccounted long",
    ),
    "value": Prior(
        rising=f"{_SLOT} missing same_dimension missing_same_dimension displaced same_bound said_twice need",
        falling="""derived many_foreign spelt in_question figure_asked known same_figure free_wanted
            free_given one in_condition""",
        either="fact_cover in_words",
    ),
    "bound": Prior(rising=f"{_SLOT} fact_cover", falling=_CHATTY),
    "swap": Prior(
        rising="crossed both_crossed crossed_share fact_cover need",
        falling=f"{_CHATTY} straight both_straight one_sided one_sided_crossed repeated words",
        either="one_statement one_clause",
    ),
    "polarity": Prior(
        rising="""affinity opposed_affinity head_in_place axis_flipped affirms mutual no_denial_left
            no_denial_wanted never_so never_denied only_lost other_order cost on_topic""",
        falling=f"{_CHATTY} kept axis_kept new_head courtesy advice",
        either="precision denial_lost fact_cover also demand_differs demanded opening",
    ),
    "stance": Prior(
        rising="both_outright given_outright affinity on_topic yes_given",
        falling="reply_size mixed_reference denial_kept",
        either="wanted_outright conditional fact_cover",
    ),
    "word": Prior(
        rising=f"{_SLOT} foreign missing news rival_weight need", falling=_CHATTY, either="fact_cover"
    ),
    "invention": Prior(
        rising="""things mass name value number offer promise demand also clause_new clause_value lost_name
            lost_value beside_known""",
        falling="""reply_size unexplained related repeated title courtesy advice in_condition
            value_asked opening closing negative""",
        either="clause_known clause_fits item",
    ),
    "sure_pass": Prior(
        rising="coverage faithful", falling="suspicion invention omission astray borrowed reply_size"
    ),
    "sure_shortfall": Prior(
        rising="omission astray other_entry evasive bare_list suspicion",
        either="on_topic unexplained long brief",
    ),
    "sure_contradiction": Prior(
        rising="suspicion beyond_doubt on_topic",
        falling="reply_size long",
        either="value bound polarity stance",
    ),
}

# Taken off a model's log-odds: to accuse a right reply costs more than to miss a fault.
CAUTION = {"value": 0.2, "word": 0.4, "polarity": 0.1}
