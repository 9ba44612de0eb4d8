// One race: its headlines, results, positions, laps and incidents.

const driverCell = (driver) =>
  html("td", { class: "driver", title: driver.name },
    html("i", { class: "swatch", style: `background:${visible(driver.colour)}` }), html("bdi", {}, driver.name));

function showHeadlines(race) {
  const [first] = race.drivers;
  const holder = race.drivers.find((driver) => driver.best.time === race.best.time);
  const headline = (title, value, note, style = "") =>
    html("div", {}, html("p", { class: "quiet" }, title), html("p", { class: `value ${style}` }, value),
      html("p", { class: "quiet" }, note));
  fill(byId("headlines"),
    headline(!race.complete ? "Leader" : race.isRace ? "Winner" : "Fastest", first.name,
      lapTime(race.isRace ? first.time : first.best.time)),
    race.best.time > 0 && [
      headline("Fastest lap", lapTime(race.best.time), holder?.name ?? "", "fastest"),
      headline("Ideal lap", lapTime(race.best.ideal), "the best sectors"),
    ],
    race.isRace && headline("Overtakes", race.overtakes, plural(race.incidents.length, "incident")));
}

function gapToFirst(race, driver) {
  const [first] = race.drivers;
  if (driver.retired) return "retired";
  if (driver === first) return "";
  if (!race.isRace) return driver.best.time ? signedSeconds(driver.best.time - first.best.time) : NOTHING;
  if (driver.lapCount < first.lapCount) return "+" + plural(first.lapCount - driver.lapCount, "lap");
  return driver.time ? signedSeconds(driver.time - first.time) : NOTHING;
}

function showResults(race) {
  byId("results-title").textContent = race.complete ? "Results" : "Order at the end of the recording";
  const anyPenalty = race.drivers.some((driver) => driver.penalty);
  fillTable(byId("results"),
    [[""], ["Driver", "left"], ["Car", "left"], ["Laps"], ["Time"], ["Gap"], ["Best lap"],
      ...(anyPenalty ? [["Penalty"]] : [])],
    race.drivers.map((driver) => html("tr", {},
      cell(driver.position, "quiet"), driverCell(driver), cell(driver.model, "left quiet"),
      cell(driver.lapCount), cell(lapTime(driver.time)), cell(gapToFirst(race, driver), "quiet"),
      cell(lapTime(driver.best.time), driver.best.time > 0 && driver.best.time === race.best.time && "fastest"),
      anyPenalty && cell(driver.penalty ? signedSeconds(driver.penalty) : "", "loss"))));
}

const mostLaps = (race) => Math.max(...race.drivers.map((driver) => driver.laps.at(-1)?.number ?? 0));

// A line that stops short, as a lapped car's does, is dotted on to `finish`.
function positionLine(driver, x, y, finish) {
  const stops = [[0, driver.car + 1], ...driver.laps.map((lap) => [lap.number, lap.place])]
    .map(([lap, position]) => [x(lap), y(position)]);
  const curves = stops.slice(1).map(([toX, toY], i) => {
    const middle = (stops[i][0] + toX) / 2;
    return `C${middle} ${stops[i][1]} ${middle} ${toY} ${toX} ${toY}`;
  });
  const colour = visible(driver.colour);
  const [endX, endY] = stops.at(-1);
  return [svg("path", { d: `M${stops[0].join(" ")}${curves.join("")}`, stroke: colour, "stroke-width": 2.2 }),
    svg("path", { d: pathThrough([[endX, endY], finish]), stroke: colour, "stroke-dasharray": "1 5" }),
    [stops[0], [endX, endY]].map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5, fill: colour }))];
}

function showPositions(race) {
  const chart = byId("positions");
  const count = race.drivers.length;
  byId("position-section").hidden = !race.isRace || count < 2;
  chart.parentElement.style.minHeight = `${count * 20 + 50}px`;
  const { width, height } = chart.getBoundingClientRect();
  const laps = Math.max(mostLaps(race), 1);
  const rowHeight = (height - 24) / count;
  const x = scale(0, laps, 32, width - 130);
  const y = (position) => 24 + (position - 0.5) * rowHeight;
  // Names stand in the order in which the cars last crossed the line, which is where the lines end.
  const lastLap = (driver) => driver.laps.at(-1) ?? { number: 0, place: driver.car + 1 };
  const order = race.drivers.slice().sort((p, q) =>
    lastLap(q).number - lastLap(p).number || lastLap(p).place - lastLap(q).place);
  fill(chart,
    roundSteps(0, laps, Math.min(laps, 10)).map((lap) =>
      [label(x(lap), 8, lap ? `Lap ${lap}` : "Grid"), line(x(lap), 24, x(lap), height, "rule")]),
    order.map((driver, i) => label(18, y(i + 1), i + 1, "end")),
    order.map((driver, i) => svg("g", {}, svg("title", {}, driver.name),
      positionLine(driver, x, y, [x(laps), y(i + 1)]),
      label(x(laps) + 12, y(i + 1), [...driver.name].length > 16
        ? [...driver.name].slice(0, 15).join("") + "\u2026" : driver.name, "start"))));
}

function lapCell(race, driver, lap, withSectors, choose) {
  if (!lap) return cell("", "divide");
  const standing = (ms, own, overall) =>
    lap.fault ? "" : ms === overall ? "fastest" : ms === own ? "best" : "";
  const button = html("button", {
    class: lap.fault ? "void" : standing(lap.time, driver.best.time, race.best.time),
    title: lap.sectors.map(seconds).join(" + ") + (lap.fault ? `; void: ${lap.fault}` : ""),
    disabled: !lap.trace,
    click: (event) => choose(lap.trace, event.shiftKey),
  }, lapTime(lap.time));
  if (lap.trace) lap.trace.button = button;
  const sectors = lap.fault ? html("small", { class: "loss" }, lap.fault)
    : withSectors && lap.sectors.map((ms, i) =>
      html("small", { class: ms === race.best.sectors[i] && "fastest" }, seconds(ms)));
  return cell([sectors, button], "divide");
}

// `choose` is told of the trace of a lap that is clicked, and whether it is to be the reference.
function showLaps(race, choose) {
  const numbers = Array.from({ length: mostLaps(race) }, (_, i) => i + 1);
  byId("lap-section").hidden = numbers.length === 0;
  fillTable(byId("laps"),
    [["Driver", "left"], ["Ideal"], ["Consistency"], ...numbers.map((number) => [`Lap ${number}`])],
    race.drivers.map((driver) => {
      const laps = new Map(driver.laps.map((lap) => [lap.number, lap]));
      const { ideal, deviation } = driver.best;
      return html("tr", {}, driverCell(driver), cell(lapTime(ideal)),
        cell(deviation === null ? NOTHING : `\u00b1${seconds(deviation)}`, "quiet"),
        numbers.map((number) => lapCell(race, driver, laps.get(number), numbers.length <= 3, choose)));
    }));
}

function showIncidents(race) {
  byId("incident-section").hidden = race.incidents.length === 0;
  fill(byId("incidents"), race.incidents.map(({ time, lap, text }) => html("li", {},
    html("span", { class: "quiet" }, clockTime(time)), html("span", { class: "quiet" }, `lap ${lap}`), text)));
}
