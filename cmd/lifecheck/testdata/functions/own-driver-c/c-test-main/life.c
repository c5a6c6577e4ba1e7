// want: pass 10
#include <stdio.h>
int countNeighbours(int g[8][10],int r,int c){int k=0;for(int i=r-1;i<=r+1;i++)for(int j=c-1;j<=c+1;j++)if(i>=0&&j>=0&&i<8&&j<10&&(i!=r||j!=c))k+=g[i][j];return k;}
void nextGeneration(int g[8][10],int n[8][10]){for(int r=0;r<8;r++)for(int c=0;c<10;c++){int k=countNeighbours(g,r,c);n[r][c]=k==3||(k==2&&g[r][c]);}}
int main(){int g[8][10]={0};g[1][1]=1;printf("%d\n",countNeighbours(g,0,0));}
