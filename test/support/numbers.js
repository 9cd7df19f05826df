const DEGREE = Math.PI / 180;
const FRAME = 1 / 60;

const range = (count) => [...Array(count).keys()];

module.exports = { DEGREE, FRAME, range };
