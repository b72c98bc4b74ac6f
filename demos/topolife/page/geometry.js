// Points and polygons, as arrays of numbers.

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {number[][]} corners */
export function centreOf(corners) {
  return corners[0].map((_, axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
}

/**
 * @param {number[][]} points
 * @returns {import('./replies.js').Region}
 */
export function boxAround(points) {
  const extreme = (/** @type {typeof Math.min} */ pick) =>
    points[0].map((first, axis) => points.reduce((best, point) => pick(best, point[axis]), first));
  return {min: extreme(Math.min), max: extreme(Math.max)};
}

/**
 * @param {number[][]} corners
 * @param {number[]} point
 */
export function encloses(corners, [x, y]) {
  let inside = false;
  corners.forEach((a, index) => {
    const b = corners[(index + 1) % corners.length];
    if ((a[1] <= y) !== (b[1] <= y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])) inside = !inside;
  });
  return inside;
}

/**
 * Adds a closed polygon to a path.
 * @template {CanvasPath} Path
 * @param {Path} path
 * @param {number[][]} corners
 */
export function trace(path, corners) {
  const [x, y] = corners[corners.length - 1];
  path.moveTo(x, y);
  // Closing a path takes a browser time in proportion to all that is in it, so the last edge is drawn instead.
  for (const corner of corners) path.lineTo(corner[0], corner[1]);
  return path;
}
