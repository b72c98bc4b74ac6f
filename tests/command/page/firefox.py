"""Selenium on Firefox. Debian has no geckodriver, so its commands go straight to Marionette."""

import json
import os
import socket
import subprocess
import time

from selenium import webdriver
from selenium.common.exceptions import WebDriverException

# Selenium's names for them, and Marionette's.
COMMANDS = {
    "newSession": "NewSession",
    "get": "Navigate",
    "refresh": "Refresh",
    "goBack": "Back",
    "newWindow": "NewWindow",
    "close": "CloseWindow",
    "switchToWindow": "SwitchToWindow",
    "w3cGetCurrentWindowHandle": "GetWindowHandle",
    "findElement": "FindElement",
    "findElements": "FindElements",
    "findChildElements": "FindElements",
    "clickElement": "ElementClick",
    "sendKeysToElement": "ElementSendKeys",
    "getElementText": "GetElementText",
    "getElementTagName": "GetElementTagName",
    "getElementAttribute": "GetElementAttribute",
    "getElementRect": "GetElementRect",
    "isElementSelected": "IsElementSelected",
    "isElementEnabled": "IsElementEnabled",
    "w3cExecuteScript": "ExecuteScript",
    "w3cExecuteScriptAsync": "ExecuteAsyncScript",
    "actions": "PerformActions",
}


class Marionette:
    """Starts Firefox with a new profile. A message is its length, a colon, and JSON."""

    def __init__(self, downloads):
        profile = downloads / "profile"
        profile.mkdir()
        choices = {
            "marionette.port": 0,
            "browser.download.folderList": 2,
            "browser.download.dir": str(downloads),
            "browser.download.alwaysOpenPanel": False,
            # So that Firefox cannot reach its own services.
            "network.proxy.type": 0,
            "network.dns.disabled": True,
        }
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in choices.items())
        (profile / "user.js").write_text("".join(lines))
        self.process = subprocess.Popen(
            [
                "firefox-esr",
                "--headless",
                "--marionette",
                "--no-remote",
                "--profile",
                profile,
                "--window-size=1200,900",
            ],
            env=os.environ | {"HOME": str(profile)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        port = profile / "MarionetteActivePort"
        while not (port.exists() and port.read_text()):
            assert self.process.poll() is None, "Firefox did not start"
            time.sleep(0.05)
        with socket.create_connection(("127.0.0.1", int(port.read_text()))) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()

    def receive(self):
        length = b""
        while (digit := self.stream.read(1)).isdigit():
            length += digit
        return json.loads(self.stream.read(int(length)))

    def execute(self, command, fields):
        if command == "quit":
            return None
        if command == "findChildElements":
            fields = fields | {"element": fields["id"]}
        message = json.dumps([0, 0, "WebDriver:" + COMMANDS[command], {} if command == "newSession" else fields])
        self.stream.write(f"{len(message)}:{message}".encode())
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise WebDriverException(f"{error['error']}: {error['message']}")
        return result if isinstance(result, dict) and set(result) == {"value"} else {"value": result}

    def close(self):
        self.stream.close()
        self.process.terminate()
        self.process.wait()


def start_firefox(downloads):
    return webdriver.Remote(command_executor=Marionette(downloads), options=webdriver.FirefoxOptions())
