"""One function per thing a person does: check who, load, ask the rules, write, say what happened.

It knows nothing of Discord. Internal.
"""
