export type { LearnRequest, PageTree, TestRequest, WrapperTrial, WrapperView } from '../../api/wrappers.js';
