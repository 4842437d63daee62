"""python tools/try_hub.py --help"""

from teaching.hub import main

if __name__ == "__main__":
    main()
