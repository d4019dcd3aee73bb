// Every visible text on the page whose contrast (WCAG 2) is under `least`, over any of its backgrounds.
(least) => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

  // The colour that results from painting these on top of each other.
  function paint(colours) {
    for (const colour of colours) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
  }

  function luminance(colours) {
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = paint(colours).map((value) => linear(value / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  // One stack of colours for each stop of each gradient behind the node.
  function stacks(node, pseudo) {
    if (!node) return [["#fff"]];
    const style = getComputedStyle(node, pseudo);
    const stops = style.backgroundImage.match(/rgba?\([^)]*\)/g) ?? ["transparent"];
    const behind = stacks(pseudo ? node : node.parentElement);
    return behind.flatMap((stack) => stops.map((stop) => [...stack, style.backgroundColor, stop]));
  }

  const faint = new Set();
  let checked = 0;
  for (const node of document.querySelectorAll("body *")) {
    if (!node.checkVisibility({ visibilityProperty: true })) continue;
    const hasText = [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
    const parts = [
      ...(hasText || node.matches("input, textarea, select") ? [null] : []),
      ...(node.placeholder ? ["::placeholder"] : []),
      ...(getComputedStyle(node, "::before").content !== "none" ? ["::before"] : []),
    ];
    for (const pseudo of parts) {
      checked++;
      for (const stack of stacks(node, pseudo)) {
        const pair = [luminance(stack), luminance([...stack, getComputedStyle(node, pseudo).color])];
        const ratio = (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
        const name = `${node.parentElement.className} > ${node.localName}.${node.className}`;
        if (ratio < least) faint.add(`${name}${pseudo ?? ""}: ${ratio.toFixed(1)}`);
      }
    }
  }
  return { checked, faint: [...faint] };
}
