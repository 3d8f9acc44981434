import { TransportError } from '../../transports/transport.js';

/** How Exif, XMP, IPTC and text announce themselves in JPEG, PNG and WebP. A match by chance costs one encoding. */
const METADATA = /Exif\0|eXIf|EXIF|ns\.adobe\.com|Photoshop 3\.0|tEXt|iTXt|zTXt/;
/** The largest canvas on iOS. */
const MAX_PIXELS = 4096 * 4096;
const QUALITY = 0.92;

/**
 * A camera's metadata says where, when and with what a photo was taken. A photo that has any is drawn upright and encoded
 * anew, which leaves nothing but its pixels. No camera writes a GIF, and drawing one would end its animation.
 */
export async function withoutMetadata(photo: File): Promise<File> {
  if (photo.type === 'image/gif' || !METADATA.test(await photo.text())) return photo;
  const image = await createImageBitmap(photo).catch(() => {
    throw new TransportError('refused', 'A photo was not sent, because it has metadata and could not be decoded.');
  });
  const scale = Math.min(1, Math.sqrt(MAX_PIXELS / (image.width * image.height)));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  image.close();
  // A browser that cannot write the type gives a PNG.
  const pixels = await canvas.convertToBlob({ type: photo.type, quality: QUALITY });
  return new File([pixels], photo.name, { type: pixels.type });
}
