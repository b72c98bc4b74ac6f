import os

import hypothesis

# Seeded, as the tests in C++ are.
hypothesis.settings.register_profile(
    "quick", max_examples=25, deadline=None, database=None, derandomize="TOPOLIFE_SEED" not in os.environ
)
hypothesis.settings.load_profile("quick")
