import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{readReport,renderMarkdownReport,renderTextReport}from"./chunk-7RFB6ZWV.js";import"./chunk-UXYH4GHK.js";import{loadCachedContext}from"./chunk-LSFYWA7T.js";import{toReportJson}from"./chunk-OASXIAEE.js";
import{connectCliForge}from"./chunk-4VU4NMLU.js";import"./chunk-YED7GV2B.js";import"./chunk-RHAUSYQM.js";import"./chunk-5XWIJVKO.js";import"./chunk-CSX7NUUJ.js";import"./chunk-GA4XDDXB.js";
import"./chunk-QOZ2XV6W.js";import"./chunk-DWQWGDJC.js";import"./chunk-WVX3NTRH.js";import"./chunk-4MMO4HRS.js";import"./chunk-YZMRFWIP.js";import"./chunk-CSNXFA4D.js";
import"./chunk-WIWP5RDQ.js";import"./chunk-VZCB7TBR.js";import"./chunk-PZXNJTKJ.js";import"./chunk-WO6A4WUV.js";import"./chunk-36WVZVKO.js";import"./chunk-T4WR3XXN.js";
import"./chunk-MEW5R7B3.js";import"./chunk-J3LZ5KV2.js";import"./chunk-DYAHBUG6.js";import{formatCount}from"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";import"./chunk-V76SLNCC.js";
import"./chunk-DMOLZZ3B.js";import"./chunk-6C3KUEIF.js";import"./chunk-5IEBXYH2.js";import"./chunk-PA5C32RG.js";import"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";
import"./chunk-ZVOLDMWW.js";import"./chunk-XR3QNFHC.js";import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import"./chunk-CP7KS3B6.js";
import"./chunk-IFMLM4U3.js";import"./chunk-DRGK5ECG.js";import"./chunk-GS7WYGTY.js";import"./chunk-32XTSW6B.js";import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";
import"./chunk-CQFQ76Q4.js";import"./chunk-VT6XUJKN.js";import"./chunk-2CETZWFS.js";import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";
import"./chunk-KNROQNPS.js";async function runReportCommand({repo,markdown,days}){let report=await readReport(await loadCachedContext(await connectCliForge(repo)),days),sessions=[...report.openSessions,...report.queuedSessions],
json=toReportJson(report.metrics,report.tasks,sessions);return report.tasks.length+sessions.length===0?{json,text:`No task has finished ${days?`in the last ${formatCount(days,"day")}`:"yet"}.`}:{json,
text:markdown?renderMarkdownReport(report):renderTextReport(report)}}export{runReportCommand};
