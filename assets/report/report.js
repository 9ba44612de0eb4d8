// The page's data, the comparison of two laps, and the start.

function loadData() {
  const items = JSON.parse(byId("data").textContent);
  const [[track], races, traces] = ["track", "race", "trace"].map((key) => items.flatMap((item) => item[key] ?? []));
  for (const key of ["distances", "x", "y"]) track[key] = track[key].map((tenths) => tenths / 10);
  track.pointAt = (distance) =>
    clamp(Math.round(distance / track.distances[1]), 0, track.distances.length - 1);
  for (const trace of traces) {
    for (const { key, decimals } of track.channels)
      trace.values[key] = trace.values[key].map((scaled) => scaled / 10 ** decimals);
    trace.driver = races[trace.race].drivers.find((driver) => driver.car === trace.car);
    trace.timing = trace.driver.laps.find((lap) => lap.number === trace.lap);
    trace.timing.trace = trace;
  }
  traces.sort((p, q) => p.race - q.race || p.driver.position - q.driver.position || p.lap - q.lap);
  return { track, races, traces };
}

const { track, races, traces } = loadData();

// What the maps, the charts and the corner table all show.
const view = {
  track,
  laps: [],
  deltas: [],
  first: 0,
  last: track.distances.length - 1,
  cursor: 0,
  followers: [],
  moveCursor(point) {
    view.cursor = clamp(point, view.first, view.last);
    byId("cursor-distance").textContent = `${track.distances[view.cursor].toFixed(0)} m`;
    for (const follow of view.followers) follow(view.cursor);
  },
  zoom(first = 0, last = track.distances.length - 1) {
    Object.assign(view, { first, last });
    showComparison();
  },
};

function deltaAt(distance) {
  const { distances } = track;
  const index = Math.min(Math.floor(distance / distances[1]), distances.length - 2);
  return scale(distances[index], distances[index + 1], view.deltas[index], view.deltas[index + 1])(distance);
}

// A corner's share runs from the earlier lap's entry to the next corner's, as in `compare`.
function cornerSections() {
  const entries = track.corners.map((_, i) => Math.min(...view.laps.map((lap) => lap.runs[i].entry)));
  return entries.map((from, i) => {
    const to = entries[i + 1] ?? track.distances.at(-1);
    return { from, to, delta: Math.round(deltaAt(to)) - Math.round(deltaAt(from)) };
  });
}

function cornerRow(section, index, largest) {
  const corner = track.corners[index];
  const pair = (key, decimals) => view.laps.map((lap, i) =>
    cell(lap.runs[index][key]?.toFixed(decimals) ?? NOTHING, i ? "b left" : "a"));
  const share = (46 * Math.abs(section.delta)) / largest;
  const bar = html("i", { style: `left:${section.delta < 0 ? 50 - share : 50}%;width:${share}%` });
  const zoom = () => {
    view.zoom(Math.max(track.pointAt(section.from) - 8, 0), Math.min(track.pointAt(section.to) + 8, view.deltas.length - 1));
    view.moveCursor(track.pointAt(corner.apex));
    byId("traces").scrollIntoView({ behavior: "smooth", block: "nearest" });
  };
  return html("tr", { click: zoom },
    cell([html("b", {}, `T${index + 1} `), html("small", {}, `${corner.left ? "left" : "right"}, radius ${corner.radius.toFixed(0)} m`)], "left"),
    cell(corner.apex.toFixed(0), "quiet"), pair("brake", 0), pair("slowest", 1), pair("throttle", 0),
    cell(signedSeconds(section.delta), deltaStyle(section.delta)), cell(bar, `bars ${deltaStyle(section.delta)}`));
}

function drawCorners(sections) {
  const largest = Math.max(1, ...sections.map(({ delta }) => Math.abs(delta)));
  const rows = sections.map((section, i) => cornerRow(section, i, largest));
  byId("corner-section").hidden = rows.length === 0;
  fillTable(byId("corners"),
    [["Turn", "left"], ["Apex, m"], ["Brakes at, m", "middle", 2], ["Slowest, km/h", "middle", 2],
      ["Throttle at, m", "middle", 2], ["B \u2212 A, s"], [""]], rows);
  return (point) => rows.forEach((row, i) => row.classList.toggle("current",
    track.distances[point] >= sections[i].from && track.distances[point] < sections[i].to));
}

function showVerdict(sections) {
  const NOTABLE_MS = 10;
  const total = view.deltas.at(-1);
  const parts = [{ delta: Math.round(deltaAt(sections[0]?.from ?? 0)), where: "before turn 1" },
    ...sections.map(({ delta }, i) => ({ delta, where: `in turn ${i + 1}` }))].sort((p, q) => q.delta - p.delta);
  const sentence = (verb, { delta, where }) => `B ${verb} the most ${where}, ${seconds(Math.abs(delta))} s. `;
  build(fill(byId("total"), `${signedSeconds(total)} s`), { class: deltaStyle(total) }, []);
  fill(byId("verdict"), parts[0].delta >= NOTABLE_MS && sentence("loses", parts[0]),
    parts.at(-1).delta <= -NOTABLE_MS && sentence("gains", parts.at(-1)));
}

function showComparison() {
  byId("comparison").hidden = traces.length === 0;
  if (traces.length === 0) return;
  const [a, b] = view.laps;
  view.deltas = b.times.map((ms, i) => ms - a.times[i]);
  view.laps.forEach((lap, i) => {
    byId(`lap-${"ab"[i]}`).value = traces.indexOf(lap);
    for (const trace of traces) trace.button?.classList.toggle("ab"[i], trace === lap);
  });
  byId("unzoom").hidden = view.last - view.first === view.deltas.length - 1;
  const sections = cornerSections();
  showVerdict(sections);
  view.followers = [drawSpeedMap(view), drawDeltaMap(view), drawGrip(view), drawTraces(view), drawCorners(sections)];
  view.moveCursor(view.cursor);
}

function chooseLap(trace, asReference) {
  view.laps[asReference ? 0 : 1] = trace;
  showComparison();
}

function showRace(race) {
  const facts = [`${(track.distances.at(-1) / 1000).toFixed(3)} km`, race.session,
    plural(race.drivers.length, "driver"), `${race.weather}, ${race.light}`, race.date];
  byId("facts").textContent = facts.join(" \u00b7 ");
  fill(byId("races"), races.length > 1 && races.map((other) =>
    html("button", { "aria-pressed": String(other === race), click: () => showRace(other) }, other.file)));
  showHeadlines(race);
  showResults(race);
  showPositions(race);
  showLaps(race, (trace, asReference) => {
    chooseLap(trace, asReference);
    if (!asReference) byId("picker").scrollIntoView({ behavior: "smooth" });
  });
  showIncidents(race);
  showComparison();
  window.onresize = () => {
    showPositions(race);
    showComparison();
  };
}

function fillPicker(select, asReference) {
  const option = (trace) => html("option", { value: traces.indexOf(trace) },
    `${trace.driver.name}, lap ${trace.lap}: ${lapTime(trace.timing.time)}${trace.timing.fault ? " (void)" : ""}`);
  fill(select, races.length === 1 ? traces.map(option) : races.map((race, i) =>
    html("optgroup", { label: race.file }, traces.filter((trace) => trace.race === i).map(option))));
  select.onchange = () => chooseLap(traces[select.value], asReference);
}

// It opens on the fastest lap, against the fastest of anyone else's.
function start() {
  const byMerit = traces.slice().sort((p, q) => !!p.timing.fault - !!q.timing.fault || p.timing.time - q.timing.time);
  const [best, second] = byMerit;
  view.laps = [best, byMerit.find((trace) => trace.driver !== best.driver) ?? second ?? best];
  document.title = `${track.name} \u00b7 Chicane report`;
  byId("track-name").textContent = track.name;
  fillPicker(byId("lap-a"), true);
  fillPicker(byId("lap-b"), false);
  byId("swap").onclick = () => {
    view.laps.reverse();
    showComparison();
  };
  byId("unzoom").onclick = () => view.zoom();
  showRace(races[0]);
}

start();
