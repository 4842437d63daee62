"""The course as a static site. It is not called `site`, since Python has a module of that name."""
