"""Fuzzing the API from its own schema, with schemathesis.

A throwaway portal on loopback has games at each point of a turn, and made-up values are blended
into requests that work there. The run fails on a server error, on a reply that the schema does not
describe, and on an operation that never succeeds; a new one may need a body in ``scenes.py``.
Every request is rolled back, so no notice or forum post is sent.
"""
