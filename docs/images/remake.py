"""Remakes the report's screenshots from a real run of the kmong sample against the demo bot.

python docs/images/remake.py
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

import ragcheck
from ragcheck.core.settings import ReportOptions

CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
WIDTH = 1160


def capture(page: Page, suffix: str) -> None:
    here = Path(__file__).parent
    mends = page.locator("section:has(#mend)").bounding_box()
    top = {"x": 0, "y": 0, "width": WIDTH, "height": mends["y"] + mends["height"] + 20}
    page.screenshot(path=here / f"report{suffix}.png", full_page=True, clip=top)
    result = page.locator(".result:has(.clash)").first
    result.locator("summary").first.click()
    result.locator(".decide").wait_for()
    page.mouse.move(0, 0)
    result.screenshot(path=here / f"result{suffix}.png")


def main() -> None:
    with TemporaryDirectory() as scratch:
        run = ragcheck.run(company="kmong", headless=True, out=Path(scratch))
        with sync_playwright() as playwright:
            chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
            browser = playwright.chromium.launch(executable_path=chromium)
            page = browser.new_page(viewport={"width": WIDTH, "height": 900}, device_scale_factor=1.5)
            for language, suffix in (("en", ""), ("ko", "-ko")):
                context = ragcheck.Context(ragcheck.Settings(report=ReportOptions(language)))
                page.goto(context.build("reporter", "html").write(run, run.folder / language).as_uri())
                capture(page, suffix)


if __name__ == "__main__":
    main()
