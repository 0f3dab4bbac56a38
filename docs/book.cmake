# The book.
