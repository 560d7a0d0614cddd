"""Sphinx's settings for the web edition."""

from tools.live.runtime import PAGE

project = html_title = "svmlearn"
author = copyright = "the svmlearn contributors"
extensions = ["myst_nb"]

myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
nb_execution_mode = "off"
# The HTML form of a picture is the one that carries its alt text.
nb_mime_priority_overrides = [("html", "text/html", 0)]
mathjax_path = "formulas.js"
myst_update_mathjax = False

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "navbar_persistent": [],
    "secondary_sidebar_items": [],
}
html_context = {"default_mode": "light"}
html_favicon = "icon.svg"
html_copy_source = False
html_static_path = ["style.css", "narrow.js"]
html_css_files = ["style.css", f"{PAGE}/live.css"]
html_js_files = ["narrow.js", f"{PAGE}/start.js"]
