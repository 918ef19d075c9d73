"""The rule book as pure functions: dice and numbers in, outcome out."""
