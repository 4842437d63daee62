"""Sphinx's settings, for the folder that build_site.py lays out."""

project = html_title = "Is this classifier any good?"
extensions = ["myst_nb", "website.extension"]
exclude_patterns = ["files"]
nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3

html_theme = "furo"
html_favicon = "static/icon.svg"
html_static_path = ["static"]
html_extra_path = ["files"]
html_css_files = ["explorers.css", "site.css", "controls.css"]
html_js_files = ["explorers.js", "site.js"]
html_math_renderer = "mathml"  # the default fetches MathJax from another host
html_copy_source = html_show_copyright = html_use_index = False
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-high-contrast-dark"
