// Writes the tarball into the folder that is named, and prints its file name. It is packed from a copy whose
// package.json has no scripts: only a git URL needs `prepare`, and npm would warn every shop's owner about it.
import { execFileSync } from 'node:child_process';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const manifest = JSON.parse(await readFile('package.json', 'utf8'));
delete manifest.scripts;
delete manifest.devDependencies;

const copy = await mkdtemp(join(tmpdir(), 'sotto-pack-'));
try {
  for (const path of ['LICENSE', 'README.md', ...manifest.files]) await cp(path, join(copy, path), { recursive: true });
  await writeFile(join(copy, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  const destination = resolve(process.argv[2] ?? '.');
  execFileSync('npm', ['pack', '--loglevel', 'error', '--pack-destination', destination], {
    cwd: copy,
    stdio: 'inherit',
  });
} finally {
  await rm(copy, { recursive: true });
}
