const TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x82f63b78 : 0)
  return crc
})

/** The four bytes that Prometheus puts beside each part of its files: CRC-32C. Node has only the other CRC-32. */
export function checksumOf(bytes: Uint8Array): Buffer {
  let crc = -1
  for (const byte of bytes) crc = (crc >>> 8) ^ (TABLE[(crc ^ byte) & 0xff] as number)
  const checksum = Buffer.alloc(4)
  checksum.writeInt32BE(~crc)
  return checksum
}
