"""Sphinx extension that makes maths and widgets work with no kernel and no outside request."""

import os
import shutil
import subprocess
import tarfile
import tempfile
from fnmatch import fnmatch
from importlib.resources import files
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

CDN = "https://cdn.jsdelivr.net/npm"
MATHJAX = "mathjax@3.2.2"
REQUIRE = "requirejs@2.3.8"
MANAGER = "@jupyter-widgets/html-manager@1.0.15"
WANTED = {
    MATHJAX: ["es5/tex-svg-full.js"],
    REQUIRE: ["require.js"],
    MANAGER: ["dist/embed-amd.js", "dist/*.woff2"],
}


def folder_of(package: str) -> str:
    return package.rsplit("/", 1)[-1].replace("@", "-")


def fetch(npm: str, package: str, libraries: Path) -> None:
    """Unpack the wanted files of one npm package, unless an earlier build has."""
    target = libraries / folder_of(package)
    if target.exists():
        return
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "pack", "--loglevel=error", package]
        subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            for member in archive:
                if any(
                    fnmatch(member.name, f"package/{name}")
                    for name in WANTED[package]
                ):
                    archive.extract(member, scratch, filter="data")
        shutil.move(Path(scratch, "package"), target)


def configure(app: Sphinx, config: Config) -> None:
    static = Path(app.outdir).parent / "vendor"
    libraries = static / "lib"
    libraries.mkdir(parents=True, exist_ok=True)
    # anywidget's browser half comes from its own wheel, so the two halves always match.
    widget_code = files("anywidget").joinpath("nbextension/index.js").read_bytes()
    (libraries / "anywidget.js").write_bytes(widget_code)

    if npm := shutil.which("npm"):
        for package in WANTED:
            fetch(npm, package, libraries)
        home = {package: f"lib/{folder_of(package)}" for package in WANTED}
    else:
        logging.getLogger(__name__).info(
            "No npm here: maths and widgets will load from a CDN."
        )
        home = {package: f"{CDN}/{package}" for package in WANTED}

    config.html_static_path += [str(static), str(Path(__file__).parent / "static")]
    config.mathjax_path = f"{home[MATHJAX]}/es5/tex-svg-full.js"
    config.nb_ipywidgets_js = {
        f"{home[REQUIRE]}/require.js": {},
        "widget-paths.js": {"data-manager": f"{home[MANAGER]}/dist"},
        f"{home[MANAGER]}/dist/embed-amd.js": {},
    }
    app.add_css_file("book.css")

    theme = config.html_theme_options
    if theme.get("repository_url"):
        theme["use_repository_button"] = True
        theme["launch_buttons"]["binderhub_url"] = "https://mybinder.org"


def drop_thebe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """Jupyter Book adds Thebe's script twice, which throws; the book does not use it."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe"
        not in f"{script.filename} {script.attributes.get('body')}".lower()
    ]


def setup(app: Sphinx) -> None:
    os.environ["TQDM_DISABLE"] = "1"
    app.connect("config-inited", configure)
    app.connect("html-page-context", drop_thebe, priority=900)
