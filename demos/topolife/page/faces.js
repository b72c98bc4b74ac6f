// The outlines of a scene's cells, as they are seen from one side.
import {centreOf, clamp, encloses} from './geometry.js';

/** @typedef {{turn: number, tilt: number}} Angles In degrees. */

/**
 * @typedef {object} Face
 * @property {number} index
 * @property {number[][]} corners The third coordinate grows toward the viewer.
 * @property {number[]} centre
 * @property {number} reach From the centre to the furthest corner.
 * @property {number} light
 * @property {Path2D} [path] Once it has been drawn.
 */

const SHADES = 24;
const DEGREE = Math.PI / 180;

/** @param {number[][]} corners */
function normalOf(corners) {
  let [x, y, z] = [0, 0, 0];
  corners.forEach((a, index) => {
    const b = corners[(index + 1) % corners.length];
    x += (a[1] - b[1]) * (a[2] + b[2]);
    y += (a[2] - b[2]) * (a[0] + b[0]);
    z += (a[0] - b[0]) * (a[1] + b[1]);
  });
  return [x, y, z];
}

/**
 * From a lamp above the viewer's left shoulder. Both sides of a face are lit, since a surface may have only one.
 * @param {number[][]} corners
 */
function lightOn(corners) {
  const [x, y, z] = normalOf(corners);
  const facing = Math.sign(z) * (-0.35 * x - 0.45 * y + 0.82 * z) / (Math.hypot(x, y, z) || 1);
  return 0.7 + 0.3 * Math.round(SHADES * clamp(facing, 0, 1)) / SHADES;
}

/**
 * @param {number[][][]} outlines
 * @param {Angles | null} angles None for a scene that is flat.
 * @returns {Face[]}
 */
export function facesFrom(outlines, angles) {
  const [turn, tilt] = [(angles?.turn ?? 0) * DEGREE, (angles?.tilt ?? 0) * DEGREE];
  const turned = (/** @type {number[]} */ [x, y, z]) => {
    const near = z * Math.cos(turn) - x * Math.sin(turn);
    return [x * Math.cos(turn) + z * Math.sin(turn), near * Math.sin(tilt) - y * Math.cos(tilt),
      near * Math.cos(tilt) + y * Math.sin(tilt)];
  };
  return outlines.map((outline, index) => {
    const corners = angles ? outline.map(turned) : outline;
    const centre = centreOf(corners);
    const reach = Math.max(...corners.map(([x, y, z]) => Math.hypot(x - centre[0], y - centre[1], z - centre[2])));
    return {index, corners, centre, reach, light: angles ? lightOn(corners) : 1};
  });
}

/**
 * The nearest to the viewer.
 * @param {Face[]} backToFront
 * @param {number[]} point
 */
export function faceAt(backToFront, point) {
  return backToFront.findLast(({centre, corners, reach}) =>
    Math.abs(centre[0] - point[0]) <= reach && encloses(corners, point));
}

/**
 * @param {Face} face
 * @param {Face[]} backToFront
 */
export const isInSight = (face, backToFront) => faceAt(backToFront, face.centre) === face;

/**
 * The two ways to look straight at an outline, one from each side.
 * @param {number[][]} outline
 * @returns {Angles[]}
 */
export function anglesFacing(outline) {
  return [1, -1].map((side) => {
    const [x, y, z] = normalOf(outline).map((value) => side * value);
    return {turn: Math.atan2(-x, z) / DEGREE, tilt: Math.atan2(y, Math.hypot(x, z)) / DEGREE};
  });
}
