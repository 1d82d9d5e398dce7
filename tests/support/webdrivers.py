"""Firefox and WebKit, which Playwright drives only in builds of its own, through WebDriver."""

import os
import shutil
import socket
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.programs import free_port, require, running


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or require("firefox")
    options.add_argument("--headless")
    with _driven(require("geckodriver"), options, folder) as browser:
        yield browser


@contextmanager
def webkit(folder):
    """It has no headless mode, so it gets a screen of its own."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = require("MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-*"))
    options.add_argument("--automation")
    with ExitStack() as stack:
        display = stack.enter_context(_screen(folder))
        yield stack.enter_context(
            _driven(require("WebKitWebDriver"), options, folder, DISPLAY=display)
        )


@contextmanager
def _driven(driver, options, folder, **environment):
    port = free_port()
    command = [driver, f"--port={port}"]
    env = {**os.environ, "HOME": str(folder), **environment}
    address = ClientConfig(f"http://127.0.0.1:{port}", proxy=Proxy({"proxyType": ProxyType.DIRECT}))
    with (
        running(command, folder / "driver.log", ready=lambda: _listens(port), env=env),
        webdriver.Remote(RemoteConnection(client_config=address), options=options) as browser,
    ):
        yield browser


@contextmanager
def _screen(folder):
    number = folder / "display"
    with number.open("w") as file:
        command = [
            require("Xvfb"),
            "-displayfd",
            str(file.fileno()),
            "-screen",
            "0",
            "1280x1024x24",
        ]
        with running(
            command, folder / "xvfb.log", ready=number.read_text, pass_fds=[file.fileno()]
        ):
            yield f":{number.read_text().strip()}"


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
