from playwright.sync_api import expect


def move_every_slider(widget, timeout=5000):
    """Step each slider by keyboard, and see its readout and the picture change."""
    picture, sliders = widget.locator("img"), widget.locator(".widget-slider")
    expect(picture).to_be_visible(timeout=timeout)
    assert sliders.count() > 0
    for slider in sliders.all():
        handle, readout = slider.locator(".noUi-handle"), slider.locator(".widget-readout")
        expect(handle).to_have_attribute("aria-label", slider.locator("label").inner_text())
        value, source = readout.inner_text(), picture.get_attribute("src")
        at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        handle.focus()
        handle.press("ArrowLeft" if at_end else "ArrowRight")
        expect(readout).not_to_have_text(value)
        expect(picture).not_to_have_attribute("src", source, timeout=timeout)
