import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createGitHubClients,createGitHubForge}from"./chunk-K3QHJGUP.js";import"./chunk-QJUSOQZT.js";import"./chunk-RWVKKFJB.js";import"./chunk-EB3CR2PG.js";import"./chunk-HOMNGNVF.js";
import"./chunk-4MBDRCI5.js";import"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";import"./chunk-ZVOLDMWW.js";import"./chunk-OKPILZJS.js";import"./chunk-PZXBVSZX.js";
import"./chunk-XR3QNFHC.js";import"./chunk-JVJWNHC6.js";import"./chunk-FVXAJ2JT.js";import"./chunk-5KUEKAKW.js";import"./chunk-QFO4SWH6.js";import"./chunk-YOQN2QLU.js";
import"./chunk-CQFQ76Q4.js";import"./chunk-ZX4WGHC5.js";import"./chunk-VT6XUJKN.js";import"./chunk-DX24EK7K.js";import"./chunk-36EPC5DK.js";import"./chunk-Z4KAU2BA.js";
import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";export{createGitHubClients,createGitHubForge};
