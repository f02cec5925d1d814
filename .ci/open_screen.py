"""Opens an installed screen on the Lantern campaign here, to see that its templates, styles and fonts came with it."""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.screen.test_process import running

with running(Path.cwd(), "--port", "0", program=sys.argv[1:]) as (_, said, tonight):
    assert "Mara" in tonight.text(".party") and "Oil" in tonight.client.get(said["players"]["Mara"]).text
    assert "Roll a d6" in tonight.client.get("/do/lantern/delve").text
    linked = re.findall(r'"(/static/[^"#]+)', tonight.response.text)
    fonts = re.findall(r'"(/fonts/[^"]+)', tonight.client.get("/static/frame.css").text)
    assert linked and fonts
    for path in (*linked, *fonts):
        tonight.client.get(path).raise_for_status()
