import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createHash}from"node:crypto";var MAX_SLUG_LENGTH=40,GLOSSARY=Object.entries({add:"\u8FFD\u52A0|\u6DFB\u52A0|\u65B0\u589E|\u589E\u52A0",fix:"\u4FEE\u6B63|\u4FEE\u590D|\u4FEE\u5FA9|\u76F4\u3059",
remove:"\u524A\u9664|\u5220\u9664|\u522A\u9664|\u79FB\u9664",update:"\u66F4\u65B0",change:"\u5909\u66F4|\u4FEE\u6539|\u66F4\u6539",implement:"\u5B9F\u88C5|\u5B9E\u73B0|\u5BE6\u73FE",support:"\u5BFE\u5FDC|\u652F\u6301",
improve:"\u6539\u5584|\u6539\u8FDB|\u4F18\u5316|\u6700\u9069\u5316",refactor:"\u30EA\u30D5\u30A1\u30AF\u30BF\u30EA\u30F3\u30B0|\u91CD\u6784",create:"\u4F5C\u6210|\u521B\u5EFA",show:"\u8868\u793A|\u663E\u793A",
search:"\u691C\u7D22|\u641C\u7D22",save:"\u4FDD\u5B58",export:"\u30A8\u30AF\u30B9\u30DD\u30FC\u30C8|\u5BFC\u51FA",import:"\u30A4\u30F3\u30DD\u30FC\u30C8|\u5BFC\u5165",login:"\u30ED\u30B0\u30A4\u30F3|\u767B\u5F55|\u767B\u5165",
logout:"\u30ED\u30B0\u30A2\u30A6\u30C8|\u767B\u51FA",log:"\u30ED\u30B0|\u65E5\u5FD7",auth:"\u8A8D\u8A3C|\u8BA4\u8BC1",user:"\u30E6\u30FC\u30B6\u30FC?|\u7528\u6237",password:"\u30D1\u30B9\u30EF\u30FC\u30C9|\u5BC6\u7801",
page:"\u753B\u9762|\u30DA\u30FC\u30B8|\u9875\u9762",button:"\u30DC\u30BF\u30F3|\u6309\u94AE",form:"\u30D5\u30A9\u30FC\u30E0|\u8868\u5355",list:"\u4E00\u89A7|\u30EA\u30B9\u30C8|\u5217\u8868",file:"\u30D5\u30A1\u30A4\u30EB\
|\u6587\u4EF6",image:"\u753B\u50CF|\u56FE\u7247",email:"\u30E1\u30FC\u30EB|\u90AE\u4EF6",notification:"\u901A\u77E5",settings:"\u8A2D\u5B9A|\u8BBE\u7F6E|\u914D\u7F6E",error:"\u30A8\u30E9\u30FC|\u9519\u8BEF",
bug:"\u30D0\u30B0|\u4E0D\u5177\u5408|\u7F3A\u9677",test:"\u30C6\u30B9\u30C8|\u6D4B\u8BD5",docs:"\u30C9\u30AD\u30E5\u30E1\u30F3\u30C8|\u6587\u6863",typo:"\u8AA4\u5B57|\u30BF\u30A4\u30DD|\u9519\u522B\u5B57",
function:"\u95A2\u6570|\u51FD\u6570",feature:"\u6A5F\u80FD|\u529F\u80FD",data:"\u30C7\u30FC\u30BF|\u6570\u636E",date:"\u65E5\u4ED8|\u65E5\u671F",cache:"\u30AD\u30E3\u30C3\u30B7\u30E5|\u7F13\u5B58"}).map(
([word,terms])=>[new RegExp(terms,"g"),` ${word} `]);function hashTitle(title){return createHash("sha256").update(title).digest("hex").slice(0,6)}function toSlug(title){return(GLOSSARY.reduce((text,[terms,
word])=>text.replace(terms,word),title.normalize("NFKC")).normalize("NFKD").replace(new RegExp("\\p{M}","gu"),"").toLowerCase().match(/[a-z0-9]+/g)??["change",hashTitle(title)]).join("-").slice(0,MAX_SLUG_LENGTH).
replace(/-$/,"")}export{toSlug};
