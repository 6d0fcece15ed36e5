# A function of your own that takes the question and returns the reply. It may be async, or a generator.
name: python
function: null      # module.name, importable from the current folder
reply: null         # if it returns a dict or an object, the path to the text
sources: null       # the path to the retrieved documents; by default well-known keys
reasoning: null     # the path to the reasoning; by default well-known keys
