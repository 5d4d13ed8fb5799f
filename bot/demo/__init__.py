"""The practice table: the same bot, on a throwaway database, behind SimCord's preview. Internal."""
