"""python tools/build_keys.py OUT [NUMBER ...]"""

from teaching.keys import main

if __name__ == "__main__":
    main()
