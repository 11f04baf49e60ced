// The army on the map: deployment first, and then each round's orders.

import { Deployment } from "./army-deployment.js";
import { Round } from "./army-round.js";

export default function start(table) {
  if (!table.choices.units.length) return;
  const Phase = table.tools.querySelector("[data-deploying]") ? Deployment : Round;
  new Phase(table).listen();
}
