"""Stored and live widgets, in a real JupyterLab."""

import os
import secrets
import socket
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from .controls import move_every_slider

pytestmark = pytest.mark.browser
WIDGETS = {
    "stored": "sc.widgets.explore(lambda f, x: f.text(x, x, x).get_text(), "
    "{'x': [0.1, 0.5]}, alt='A number')",
    "network": "sc.widgets.network_explorer()",
    "own_network": "sc.widgets.network_explorer(nx.les_miserables_graph())",
    "shape": "sc.widgets.shape_explorer()",
    "own_shape": "sc.widgets.shape_explorer(nx.karate_club_graph())",
    "factorization": "sc.widgets.factorization_explorer(nx.les_miserables_graph())",
}


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    for name, source in WIDGETS.items():
        cell = nbformat.v4.new_code_cell(f"import networkx as nx, softcomm_lite as sc\n{source}")
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(
            nbformat.v4.new_notebook(cells=[cell], metadata=metadata), folder / f"{name}.ipynb"
        )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        f"--port={port}",
        f"--IdentityProvider.token={token}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    environment = os.environ | {"JUPYTER_CONFIG_DIR": str(folder / ".config")}
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/lab/workspaces/{{0}}/tree/{{0}}.ipynb?token={token}"
        finally:
            server.terminate()


@pytest.mark.parametrize("name", WIDGETS)
def test_widget_in_jupyterlab(page, lab, name):
    page.goto(lab.format(name))
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=60_000)
    page.locator(".jp-Cell .cm-content").first.click()
    page.keyboard.press("Control+Enter")
    move_every_slider(page.locator(".sc-explorer"), timeout=120_000)
    assert not [problem for problem in page.problems if problem.startswith("outside")]
