// Elements, numbers and colours. Text only ever becomes a text node, so a name cannot be markup.

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child !== false) element.append(child);
  return element;
}

// An attribute whose value is a function is a listener; one that is false is left out.
const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function fill(element, ...children) {
  element.replaceChildren();
  return build(element, {}, children);
}

function fillTable(table, headings, rows) {
  const cells = headings.map(([text, style, span]) => html("th", { class: style, colspan: span }, text));
  fill(table, html("thead", {}, html("tr", {}, cells)), html("tbody", {}, rows));
}

const cell = (content, style) => html("td", { class: style }, content);
const label = (x, y, text, anchor = "middle", style = false) =>
  svg("text", { x, y, "text-anchor": anchor, "dominant-baseline": "central", class: style }, text);
const line = (x1, y1, x2, y2, style) => svg("line", { x1, y1, x2, y2, class: style });
const pathThrough = (points) => "M" + points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L");
const place = (circle, [cx, cy]) => build(circle, { cx, cy }, []);

// Maps `from`..`to` on to `low`..`high`.
const scale = (from, to, low, high) => (value) => low + ((value - from) / (to - from || 1)) * (high - low);

// About `count` round numbers from `low` to `high`.
function roundSteps(low, high, count) {
  const rough = (high - low) / count || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const steps = [];
  for (let n = Math.ceil(low / step); n * step <= high; n++) steps.push(+(n * step).toPrecision(10));
  return steps;
}

const seconds = (ms) => (ms / 1000).toFixed(3);
const withSign = (value, decimals) => (value < 0 ? "\u2212" : "+") + Math.abs(value).toFixed(decimals);
const signedSeconds = (ms) => withSign(ms / 1000, 3);
const deltaStyle = (ms) => (ms > 0 ? "loss" : ms < 0 ? "gain" : "quiet");
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const NOTHING = "\u2013";

function clockTime(ms) {
  const minutes = Math.floor(ms / 60000);
  const rest = seconds(ms % 60000).padStart(6, "0");
  return minutes < 60 ? `${minutes}:${rest}`
    : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${rest}`;
}

const lapTime = (ms) => (ms ? clockTime(ms) : NOTHING);

const channelsOf = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

// The colour `share` of the way along a list of colours.
function rampColour(stops, share) {
  const at = clamp(share, 0, 1) * (stops.length - 1);
  const index = Math.min(Math.floor(at), stops.length - 2);
  const [from, to] = [channelsOf(stops[index]), channelsOf(stops[index + 1])];
  return `rgb(${from.map((value, i) => Math.round(value + (to[i] - value) * (at - index)))})`;
}

// A car's paint, lightened if it would be lost against the page.
function visible(paint) {
  const [red, green, blue] = channelsOf(paint);
  const brightness = (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
  return rampColour([paint, "#ffffff"], (0.42 - brightness) / (1 - brightness || 1));
}
