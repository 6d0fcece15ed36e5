name: signed
signature: Thank you.
