// The charts against distance, one above another, with one cursor and one zoom.

const CHARTS = [
  { key: "delta", height: 110 },
  { key: "speed", height: 170 },
  { key: "throttle", height: 64, range: [0, 100] },
  { key: "brake", height: 64, range: [0, 100] },
  { key: "steer", height: 90 },
  { key: "gear", height: 64, whole: true },
];
const DELTA_CHANNEL = { title: "Delta", unit: "s", decimals: 3 };
const PLOT = { left: 150, right: 8, top: 26, gap: 22, bottom: 8 };

function deltaShapes(points, zero, top, bottom) {
  const area = pathThrough([[points[0][0], zero], ...points, [points.at(-1)[0], zero]]) + "Z";
  const half = (from, to, colour) =>
    svg("svg", { y: from, height: Math.max(to - from, 0) },
      svg("path", { d: area, transform: `translate(0 ${-from})`, style: `fill:var(${colour})`, opacity: 0.28 }));
  return [half(top, zero, "--loss"), half(zero, bottom, "--gain"),
    svg("path", { d: pathThrough(points), class: "bright", "stroke-width": 1.6 })];
}

function drawChart(view, chart, x, top) {
  const { first, last, track } = view;
  const isDelta = chart.key === "delta";
  const channel = isDelta ? DELTA_CHANNEL : track.channels.find(({ key }) => key === chart.key);
  const series = isDelta ? [view.deltas.map((ms) => ms / 1000)] : view.laps.map((lap) => lap.values[chart.key]);
  const shown = series.map((values) => values.slice(first, last + 1));
  const [low, high] = chart.range ?? [Math.min(...shown.flat()), Math.max(...shown.flat())];
  const bottom = top + chart.height;
  const y = scale(low, high, bottom, top);
  const lines = shown.map((values) => values.map((value, i) => [x(first + i), y(value)]));
  const readings = series.map((_, i) => label(0, top + 27 + 17 * i, "", "start", `strong fill-${"ab"[i]}`));
  const markers = series.map((_, i) => svg("circle", { r: 4.5, class: `marker fill-${"ab"[i]}` }));
  if (isDelta) for (const element of [...readings, ...markers]) element.style.fill = "var(--text)";
  readings.forEach((reading, i) => (reading.id = `${chart.key}-reading-${"ab"[i]}`));
  const shapes = [
    label(0, top + 7, channel.title + (channel.unit ? `, ${channel.unit}` : ""), "start"),
    roundSteps(low, high, chart.whole ? 4 : chart.height / 30).filter((value) => !chart.whole || Number.isInteger(value))
      .map((value) => [line(x(first), y(value), x(last), y(value), "rule"), label(PLOT.left - 8, y(value), value, "end")]),
    isDelta ? deltaShapes(lines[0], clamp(y(0), top, bottom), top, bottom)
      : lines.map((points, i) => svg("path", { d: pathThrough(points), class: `stroke-${"ab"[i]}` })),
    readings,
  ];
  const moveCursor = (point) => series.forEach((values, i) => {
    readings[i].textContent = isDelta ? withSign(values[point], 3) : values[point].toFixed(channel.decimals);
    place(markers[i], [x(point), y(values[point])]);
  });
  return { shapes, markers, moveCursor };
}

// The corners as bands behind the charts, and the distances below them.
function drawRuler(view, xAt, bottom) {
  const { corners, distances } = view.track;
  const [from, to] = [distances[view.first], distances[view.last]];
  let labelled = 0;
  return [
    corners.map((corner, i) => {
      const [left, right] = [corner.start, corner.end].map((distance) => xAt(clamp(distance, from, to)));
      const middle = (left + right) / 2;
      const hasRoom = right > left && middle - labelled > 20;
      if (hasRoom) labelled = middle;
      return right > left && [
        svg("rect", { x: left, y: 0, width: right - left, height: bottom, rx: 3, class: "band" }),
        hasRoom && label(middle, 10, `T${i + 1}`)];
    }),
    roundSteps(from, to, (xAt(to) - xAt(from)) / 110).map((distance) => label(xAt(distance), bottom + 16, `${distance} m`)),
  ];
}

function listenToTraces(element, view, pointUnder, selection, x) {
  let anchor = null;
  element.onpointerdown = (event) => (anchor = pointUnder(event));
  element.onpointermove = (event) => {
    const point = pointUnder(event);
    view.moveCursor(point);
    if (!event.buttons) anchor = null;
    const [left, right] = [x(anchor ?? point), x(point)].sort((p, q) => p - q);
    build(selection, { x: left, width: right - left }, []);
  };
  element.onpointerup = (event) => {
    const ends = [anchor ?? pointUnder(event), pointUnder(event)].sort((p, q) => p - q);
    if (ends[1] - ends[0] > 3) view.zoom(...ends);
  };
  element.ondblclick = () => view.zoom();
  element.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) view.moveCursor(view.cursor + step * (event.shiftKey ? 10 : 1));
    if (event.key === "Escape") view.zoom();
    if (step) event.preventDefault();
  };
}

// Like the maps, returns the function that moves its cursor.
function drawTraces(view) {
  const element = byId("traces");
  const { distances } = view.track;
  const range = [distances[view.first], distances[view.last]];
  const edges = [PLOT.left, element.getBoundingClientRect().width - PLOT.right];
  const [xAt, distanceAt] = [scale(...range, ...edges), scale(...edges, ...range)];
  const x = (point) => xAt(distances[point]);
  let top = PLOT.top;
  const charts = CHARTS.map((chart) => {
    const drawn = drawChart(view, chart, x, top);
    top += chart.height + PLOT.gap;
    return drawn;
  });
  const bottom = top - PLOT.gap + PLOT.bottom;
  const cursor = svg("line", { id: "cursor", y1: PLOT.top - 6, y2: bottom, class: "bright", opacity: 0.5 });
  const selection = svg("rect", { y: 0, height: bottom, width: 0, class: "selection" });
  element.style.height = `${bottom + 26}px`;
  fill(element, drawRuler(view, xAt, bottom), charts.map((chart) => chart.shapes), selection, cursor,
    charts.map((chart) => chart.markers));
  const pointUnder = (event) => clamp(
    view.track.pointAt(distanceAt(event.clientX - element.getBoundingClientRect().left)), view.first, view.last);
  listenToTraces(element, view, pointUnder, selection, x);
  return (point) => {
    build(cursor, { x1: x(point), x2: x(point) }, []);
    for (const chart of charts) chart.moveCursor(point);
  };
}
