"""Long loops as machine code. `interpreter/nests.py` decides when; nothing here is imported before that.

The compiled code does only the common case of each op. For any other it asks the op's meaning, so poison,
unspecified values and undefined behaviour are each defined in one place.
"""
