# The checker and the instructor's kit.
