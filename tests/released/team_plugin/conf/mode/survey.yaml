# @package _global_
mode: survey
greeting: hello
