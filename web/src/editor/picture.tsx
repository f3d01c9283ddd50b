import { useQuery } from '@tanstack/react-query';
import { ImageOff } from 'lucide-react';
import { type ComponentProps, useCallback } from 'react';
import type { Attachment } from '../../../shared/contract/image.ts';
import { useAccount } from '../session.ts';
import './picture.css';

export function BlobImage({ blob, alt, ...rest }: { blob: Blob } & ComponentProps<'img'>) {
  const show = useCallback(
    (element: HTMLImageElement) => {
      const address = URL.createObjectURL(blob);
      element.src = address;
      return () => URL.revokeObjectURL(address);
    },
    [blob],
  );
  return <img ref={show} alt={alt} {...rest} />;
}

/** An image of a draft. It is read with the token, which an `img` cannot send. */
export function Picture({ image: { id, alt, width, height } }: { image: Attachment }) {
  const { api, account } = useAccount();
  const { data: blob, error } = useQuery({
    queryKey: [account, 'image', id],
    async queryFn() {
      const { data, type } = await api.getImage({ account, id });
      return new Blob([Uint8Array.from(atob(data), (character) => character.charCodeAt(0))], { type });
    },
    // The id is a hash of the file.
    staleTime: Number.POSITIVE_INFINITY,
    meta: { keptOnChange: true },
  });
  if (blob) return <BlobImage className="picture" {...{ blob, alt, width, height }} />;
  return (
    <div className="picture absent small soft" role="img" aria-label={alt} aria-busy={!error}>
      {error && (
        <>
          <ImageOff /> The image did not load
        </>
      )}
    </div>
  );
}
