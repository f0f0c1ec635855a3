"""Sphinx's settings. ``python course.py site`` gathers the pages, and runs Sphinx on them."""

import sys
from pathlib import Path

SITE = Path(__file__).resolve().parent
sys.path[:0] = [str(SITE / "extensions"), str(SITE.parent / "scripts")]

project = html_title = "Model evaluation"
author = ""
language = "en"
extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "course_api",
    "course_code",
    "course_glossary",
    "course_notebooks",
    "course_pictures",
    "course_search",
]

nb_execution_mode = "off"
nb_merge_streams = True
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 4
suppress_warnings = ["myst.header"]  # a slide's ### title may come before a lesson's first ##

default_role = "py:obj"
add_module_names = False
toc_object_entries_show_parents = "hide"
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # they name private aliases; the docstrings give the types in words
autodoc_use_type_comments = False  # there are none, and the search for them fails on our exceptions
napoleon_google_docstring = False
napoleon_custom_sections = [("Attributes", "params_style")]  # this reads "a, b : int" rightly
napoleon_use_param = False
napoleon_use_rtype = False

mathjax_path = "../slides/mathjax/tex-svg-full.js"  # the decks' copy
mathjax3_config = {
    "options": {"enableMenu": False},  # its items load files that the site does not carry
    "tex": {"packages": {"[-]": ["noundefined"]}},  # so that an unknown command is an error
}

html_theme = "sphinx_book_theme"
html_static_path = ["static"]
html_css_files = ["course.css"]
html_js_files = ["course.js"]
html_favicon = "static/icon.svg"
html_show_copyright = False
html_sourcelink_suffix = ""  # a downloaded notebook keeps its name
html_use_index = html_domain_indices = False
html_context = {"default_mode": "auto"}
html_theme_options = {
    "logo": {"text": project},
    "footer_content_items": ["extra-footer.html"],
    "extra_footer": "Text, code and pictures are under the BSD 3-Clause licence. "
    "The data sets keep their makers' licences.",
    "navbar_persistent": [],  # or there is a second search box, in a bar of its own
    "search_bar_text": "Search the course",
    "toc_title": "On this page",
    "use_fullscreen_button": False,
}
