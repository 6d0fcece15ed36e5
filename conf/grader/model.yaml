# Checks each claim with a local model, which is downloaded once.
defaults: [auto, _self_]
name: model
