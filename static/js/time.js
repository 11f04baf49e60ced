// Shows each <time datetime> in the profile's zone, or else the browser's.

const { lang, dataset } = document.documentElement;
const locale = lang === "en" ? "en-GB" : lang;
const UNIT_SECONDS = { day: 86400, hour: 3600, minute: 60 };

function absolute(moment) {
  const thisYear = moment.getFullYear() === new Date().getFullYear();
  const options = {
    weekday: "short",
    year: thisYear ? undefined : "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  };
  try {
    return moment.toLocaleString(locale, { ...options, timeZone: dataset.zone });
  } catch {
    // An old browser may not know a renamed zone.
    return moment.toLocaleString(locale, options);
  }
}

function relative(moment) {
  const seconds = (moment - Date.now()) / 1000;
  // "In 30 hours" tells a player more than "in 1 day".
  const units = Object.keys(UNIT_SECONDS);
  const unit = units.find((name) => Math.abs(seconds) >= 2 * UNIT_SECONDS[name]) ?? "minute";
  return new Intl.RelativeTimeFormat(locale).format(Math.trunc(seconds / UNIT_SECONDS[unit]), unit);
}

export function localiseTimes(root) {
  for (const element of root.querySelectorAll('time[datetime*="T"]')) {
    const moment = new Date(element.dateTime);
    if (Number.isNaN(moment.getTime())) continue;
    // A phone shows no tooltip, so the clock time is always written out.
    const distance = "relative" in element.dataset ? ` (${relative(moment).replaceAll(" ", "\u00a0")})` : "";
    const text = absolute(moment) + distance;
    if (element.textContent !== text) element.textContent = text;
  }
}

setInterval(() => localiseTimes(document), 30_000);
