// Crashes: makes room for one die too few.
import java.util.Scanner;

class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int count = in.nextInt();
        String[] faces = new String[count - 1];
        for (int id = 0; id < count; id++) {
            in.nextInt();
            in.nextInt();
            faces[id] = in.next();
        }
    }
}
