// `import … from 'quillgate/cdk'`. Whatever is exported here is promised to every later version.
// biome-ignore lint/performance/noBarrelFile: a package's entry point
export { Quillgate, type QuillgateProps } from '../infra/quillgate.ts';
