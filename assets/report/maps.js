// The two track maps and the grip plot. Each function draws a comparison, and returns another that
// moves its cursor to a point of the lap.

const SPEED_COLOURS = ["#5b3df5", "#c33cc9", "#ff6171", "#ffb03b", "#fdf6b2"];
const DELTA_COLOURS = ["#3ddc97", "#566176", "#ff6171"];

// Fits the track into the element, north up.
function projection(element, track) {
  const MARGIN = 30;
  const { width, height } = element.getBoundingClientRect();
  const [[west, east], [south, north]] = [track.x, track.y].map((list) => [Math.min(...list), Math.max(...list)]);
  const zoom = Math.min((width - 2 * MARGIN) / (east - west), (height - 2 * MARGIN) / (north - south));
  return (x, y) => [width / 2 + (x - (west + east) / 2) * zoom, height / 2 - (y - (south + north) / 2) * zoom];
}

// A place `offset` pixels to the left of a point of the outline.
function beside(outline, index, offset) {
  const [fromX, fromY] = outline[Math.max(index - 1, 0)];
  const [toX, toY] = outline[Math.min(index + 1, outline.length - 1)];
  const length = Math.hypot(toX - fromX, toY - fromY) || 1;
  return [outline[index][0] + ((toY - fromY) / length) * offset, outline[index][1] - ((toX - fromX) / length) * offset];
}

// Outside the corner, unless another stretch of road is in the way there.
function labelPlace(outline, index, corner) {
  const [outside, inside] = [-19, 19].map((offset) => beside(outline, index, corner.left ? offset : -offset));
  const room = ([atX, atY]) => Math.min(...outline.map(([x, y]) => Math.hypot(x - atX, y - atY)));
  return room(outside) < 13 && room(inside) > room(outside) ? inside : outside;
}

function drawMap(element, view, colourAt) {
  const { track, first, last } = view;
  const project = projection(element, track);
  const outline = track.x.map((x, i) => project(x, track.y[i]));
  const marker = svg("circle", { r: 7, fill: "#fff", class: "marker" });
  fill(element,
    svg("path", { d: pathThrough(outline), class: "road" }),
    outline.slice(1).map((to, i) => svg("path", {
      d: pathThrough([outline[i], to]),
      stroke: i >= first && i < last ? colourAt(i) : "#283040",
      "stroke-width": 7,
    })),
    svg("path", { d: pathThrough([beside(outline, 0, -9), beside(outline, 0, 9)]), class: "bright", "stroke-width": 3 }),
    track.corners.map((corner, i) =>
      label(...labelPlace(outline, track.pointAt(corner.apex), corner), i + 1)),
    marker);
  element.onpointermove = (event) => {
    const box = element.getBoundingClientRect();
    const ranges = outline.map(([x, y]) => Math.hypot(x - event.clientX + box.left, y - event.clientY + box.top));
    const nearest = Math.min(...ranges);
    if (nearest < 40) view.moveCursor(ranges.indexOf(nearest));
  };
  return (point) => place(marker, outline[point]);
}

function showRamp(id, colours, low, high) {
  fill(byId(id), low, html("i", { style: `background:linear-gradient(90deg,${colours})` }), high);
}

function drawSpeedMap(view) {
  const speeds = view.laps[1].values.speed;
  const [low, high] = [Math.min(...speeds), Math.max(...speeds)];
  const share = scale(low, high, 0, 1);
  showRamp("speed-ramp", SPEED_COLOURS, low.toFixed(0), `${high.toFixed(0)} km/h`);
  return drawMap(byId("speed-map"), view, (i) => rampColour(SPEED_COLOURS, share(speeds[i])));
}

// Coloured by how fast the delta changes. The scale ignores the steepest parts, such as a spin.
function drawDeltaMap(view) {
  const REACH = 3;
  const { deltas } = view;
  const at = (i) => deltas[clamp(i, 1, deltas.length - 1)];
  const slopes = deltas.map((_, i) => at(i + REACH) - at(i - REACH));
  const steep = slopes.map(Math.abs).sort((p, q) => p - q)[Math.floor(slopes.length * 0.92)] || 1;
  showRamp("delta-ramp", DELTA_COLOURS, "B gains", "B loses");
  return drawMap(byId("delta-map"), view, (i) => rampColour(DELTA_COLOURS, 0.5 + slopes[i] / steep / 2));
}

function drawGrip(view) {
  const element = byId("grip");
  const { width, height } = element.getBoundingClientRect();
  const [middleX, middleY] = [width / 2, height / 2];
  const pulls = view.laps.flatMap(({ values }) => values.accel_lat.map((g, i) => Math.hypot(g, values.accel_long[i])));
  const most = Math.max(Math.ceil(pulls.sort((p, q) => p - q)[Math.floor(pulls.length * 0.99)] * 2) / 2, 0.5);
  const radius = Math.min(middleX, middleY) - 20;
  // An impact would fly off the plot, so it is held at the rim.
  const spot = ({ values }, i) => {
    const zoom = radius / Math.max(most, Math.hypot(values.accel_lat[i], values.accel_long[i]));
    return [middleX - values.accel_lat[i] * zoom, middleY - values.accel_long[i] * zoom];
  };
  const dots = (lap) => lap.times.slice(view.first, view.last + 1)
    .map((_, i) => pathThrough([spot(lap, view.first + i)]) + "h0").join("");
  const rings = roundSteps(0, most, 5).slice(1);
  const markers = ["a", "b"].map((name) => svg("circle", { r: 6, class: `marker fill-${name}` }));
  fill(element,
    rings.map((g) => svg("circle", { cx: middleX, cy: middleY, r: (g / most) * radius, class: "rule" })),
    line(middleX - radius, middleY, middleX + radius, middleY, "rule"),
    line(middleX, middleY - radius, middleX, middleY + radius, "rule"),
    view.laps.map((lap, i) =>
      svg("path", { d: dots(lap), class: `stroke-${"ab"[i]}`, style: "stroke-width:3.2", opacity: 0.6 })),
    rings.map((g) => label(middleX + 4, middleY - (g / most) * radius + 8, g, "start")),
    label(middleX, middleY - radius - 10, "accelerating"), label(middleX, middleY + radius + 11, "braking"),
    label(middleX - radius - 10, middleY, "L"), label(middleX + radius + 10, middleY, "R"),
    markers);
  return (point) => markers.forEach((marker, i) => place(marker, spot(view.laps[i], point)));
}
