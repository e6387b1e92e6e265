// Compares two screenshots. Both browsers write PNG of 8-bit RGB or RGBA, not interlaced.
import zlib from 'node:zlib';

function paeth(left, up, corner) {
  const [a, b, c] = [Math.abs(up - corner), Math.abs(left - corner), Math.abs(left + up - 2 * corner)];
  return a <= b && a <= c ? left : b <= c ? up : corner;
}

// https://www.w3.org/TR/png-3/#9Filters
function decode(png) {
  const chunks = [];
  for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) {
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT') chunks.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  const filtered = zlib.inflateSync(Buffer.concat(chunks));
  const channels = png[25] === 6 ? 4 : 3;
  const stride = png.readUInt32BE(16) * channels;
  const pixels = new Uint8Array(stride * png.readUInt32BE(20));
  for (let row = 0, from = 0; row < pixels.length; row += stride) {
    const filter = filtered[from++];
    for (let at = row; at < row + stride; ++at) {
      const left = at - row >= channels ? pixels[at - channels] : 0;
      const up = row ? pixels[at - stride] : 0;
      const corner = row && at - row >= channels ? pixels[at - stride - channels] : 0;
      const guess = filter < 3 ? (filter === 2 ? up : filter * left) : filter === 3 ? (left + up) >> 1 : paeth(left, up, corner);
      pixels[at] = filtered[from++] + guess;
    }
  }
  return { pixels, channels };
}

// Returns how many pixels differ, and the largest difference of a channel.
export function difference(first, second) {
  const total = { count: 0, largest: 0 };
  if (first.equals(second)) return total;
  const [a, b] = [decode(first), decode(second)];
  for (let i = 0, j = 0; i < a.pixels.length; i += a.channels, j += b.channels) {
    let most = 0;
    for (let c = 0; c < 3; ++c) most = Math.max(most, Math.abs(a.pixels[i + c] - b.pixels[j + c]));
    if (most) ++total.count;
    total.largest = Math.max(total.largest, most);
  }
  return total;
}
