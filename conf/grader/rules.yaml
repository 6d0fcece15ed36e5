# Needs no download, and is quick.
name: rules
