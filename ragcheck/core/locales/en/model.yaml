model_doubt:
  may_agree: The model is not certain that “{said}” goes against the FAQ.
  may_be_enough: The reply may say this in other words, or the question may not need it.
  may_be_wrong: Check “{said}” against the FAQ. The model is not certain that it is right.
  may_follow: The figure is not in the FAQ, but may follow from it. Check the arithmetic.
  may_lack: The reply may leave out something that the question needs.
  may_need: Check whether the question needs “{fact}”. The reply may lack it.
