// What both figures draw with: a grid of square cells in an <svg>.

const CELL = 24;

// `cell(x, y)` gives [class, label]. A frame is [x, y, width, height], in cells.
function drawGrid(svg, width, height, cell, frames = []) {
  const rect = (kind, x, y, w, h, more = "") =>
    `<rect class="${kind}" x="${x * CELL}" y="${y * CELL}"
           width="${w * CELL}" height="${h * CELL}" ${more}/>`;
  let shapes = "";
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [kind, label = ""] = cell(x, y);
      shapes += rect(kind, x, y, 1, 1, `data-cell="${x},${y}"`);
      if (label !== "")
        shapes += `<text x="${(x + 0.5) * CELL}" y="${(y + 0.7) * CELL}">${label}</text>`;
    }
  }
  svg.setAttribute("viewBox", `-2 -2 ${width * CELL + 4} ${height * CELL + 4}`);
  svg.setAttribute("width", width * CELL + 4);
  svg.innerHTML = shapes + frames.map((frame) => rect("frame", ...frame)).join("");
}

// Calls `choose(x, y)` for the cell under the pointer, or the one that an arrow key moves to.
function followPointer(svg, chosen, choose) {
  const point = (event) => {
    const cell = event.target.dataset.cell;
    if (cell && cell !== chosen().join()) choose(...cell.split(",").map(Number));
  };
  svg.addEventListener("pointermove", point);
  svg.addEventListener("pointerdown", point);
  svg.tabIndex = 0;
  svg.addEventListener("keydown", (event) => {
    const moves = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    if (!moves[event.key]) return;
    event.preventDefault();
    const [x, y] = chosen().map((at, d) => at + moves[event.key][d]);
    if (svg.querySelector(`[data-cell="${x},${y}"]`)) choose(x, y);
  });
}
