from tablee.pagekit import Tool

TOOLS: tuple[Tool, ...] = ()
