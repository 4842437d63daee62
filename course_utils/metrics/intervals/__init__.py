"""Every interval and test. `sample` says how the rows were drawn, and the rest ask it."""
