import os

from hypothesis import settings

os.environ.pop("COURSE_FOLDER", None)  # start.py names the learner's own, which no test may touch
os.environ.setdefault("OMP_NUM_THREADS", "1")  # on fits this small, threads only slow things down

settings.register_profile("course", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("course")
