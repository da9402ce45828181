export type {
  ChangeList,
  CrawlView,
  HarvestStatus,
  PageDetail,
  PageList,
  PageView,
  Preview,
} from '../../api/crawls.js';
