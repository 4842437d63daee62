"""python tools/build_assignments.py OUT --seed N"""

from teaching.assignments import main

if __name__ == "__main__":
    main()
