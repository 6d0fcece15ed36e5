// LangChain downloads a tokenizer's table, and retries for minutes without a network.
// The same tables ship in js-tiktoken, so that download is answered from there.
const { createRequire } = require("node:module");

const networkFetch = fetch;
globalThis.fetch = async (url, ...rest) => {
  const name = /^https:\/\/tiktoken\.pages\.dev\/js\/(\w+)\.json$/.exec(url)?.[1];
  if (!name) return networkFetch(url, ...rest);
  const table = createRequire(`${process.env.PACKAGES}/`)(`js-tiktoken/ranks/${name}`);
  return Response.json(table.default ?? table);
};
