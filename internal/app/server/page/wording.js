// @ts-check
// Puts the server's messages, which name a problem's fields as JSON does, in the page's words.

/** @type {Record<string, string | undefined>} */
const FIELD_TITLES = {
  any_angle: "any angle", any_of: "places", any_start: "start anywhere", at: "position", before: "serve after", cover: "covering",
  cover_area: "area to cover", cover_share: "share to cover", keepout: "keep-out mask", max_cost: "budget", service: "service time",
  window: "time window", costs: "ground costs", skip_unreachable: "skip unreachable stops",
};

/** @param {string} field */
export const fieldTitle = (field) => FIELD_TITLES[field] ?? field.replaceAll("_", " ");

/** @type {Record<string, string | undefined>} */
const ITEM_NOUNS = { before: "order rule", blocked: "blocked position", cover_area: "corner", any_of: "place" };

/** @param {string} list @param {number} index @param {Plan} [plan] */
function itemTitle(list, index, plan) {
  if (list === "floors") return plan?.site.floors[index]?.name ? `floor “${plan.site.floorTitle(index)}”` : `floor ${index}`;
  const items = /** @type {Record<string, {name?: string}[] | undefined>} */ ({ ...plan?.problem })[list];
  const name = items?.[index]?.name;
  return `${ITEM_NOUNS[list] ?? list.replace(/s$/, "")} ${name ? `“${name}”` : index + 1}`;
}

/** Text in quotes is the user's own, and stays as it is. */
const QUOTED = /("(?:[^"\\]|\\.)*")/;
const ITEM_PATH = /\b([a-z_]+)\[(\d+)\]((?:\.[a-z_]+(?:\[\d+\])?)*)/;

/**
 * @param {string} message
 * @param {Plan} [plan] The one that the message is about. Without it the message is about a file, whose fields keep their names.
 */
export function inPlainWords(message, plan) {
  const parts = new RegExp([QUOTED.source, ITEM_PATH.source, /(^[a-z_]+(?=: )|\b[a-z]+(?:_[a-z]+)+\b)/.source].join("|"), "g");
  const title = plan ? fieldTitle : String;
  /** @type {(whole: string, quoted?: string, list?: string, index?: string, rest?: string, field?: string) => string} */
  const reword = (whole, _quoted, list, index, rest = "", field) => {
    if (field) return title(field);
    if (!list) return whole;
    return [itemTitle(list, Number(index), plan), ...(rest.match(/[a-z_]+/g) ?? []).map((inner) => fieldTitle(inner))].join(", ");
  };
  const text = message.replace(/^(request|problem)(, line \d+)?: /, "").replace(/ drawn-\w+-[0-9a-f]{20}/, "").replace(parts, reword)
    .replace(/(?<=cannot be combined with )costs$/, "slow ground. Remove that, or set its cost to 1 under Map");
  return plan ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}
